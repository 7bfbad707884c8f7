"""What an author runs: drawing the cases and writing what students receive."""
