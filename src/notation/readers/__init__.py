"""One reader for each way to write a board. None of them judges whether a cell holds a tile."""
