"""Opening a battle, preparing the field and deploying (B2, B3)."""
