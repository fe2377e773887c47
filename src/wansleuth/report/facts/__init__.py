"""The wording of each kind of fact. One file for each subject."""
