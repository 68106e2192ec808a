"""What is shown in a browser: the report."""
