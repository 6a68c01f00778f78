"""The lesson. A step's words, picture and question stand together in one file."""
