"""What the agents can do. One file for each tool."""
