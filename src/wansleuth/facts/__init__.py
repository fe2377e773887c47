"""What tools find out, as types. One file for each subject."""
