"""What is made from the record: pages, spreadsheets and files for the platforms."""
