"""What every stage works with: columns of cells, and the numbers and words in them."""
