"""Players' orders: giving them, checking them, and listing the options."""
