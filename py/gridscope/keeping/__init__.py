"""What users keep and share: their inputs, the stored records of those, and links."""
