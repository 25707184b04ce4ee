"""Finding and repairing damage to the database: checksums, the rolling copy, and salvage."""
