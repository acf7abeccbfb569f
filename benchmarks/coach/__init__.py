"""What the coach is fitted to, and the proof that it tells the truth."""
