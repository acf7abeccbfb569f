"""Drawing a frame: the canvas, tiles, charts and colours."""
