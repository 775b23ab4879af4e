"""What every rule is built from: records, dice, patches, refusals and wording."""
