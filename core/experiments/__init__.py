"""What the lesson and the pages run to show an idea."""
