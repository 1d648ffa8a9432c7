"""What harm does to a sheet: being down or dead, bed rest, and lasting wounds."""
