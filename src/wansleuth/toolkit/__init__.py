"""What tools are made with: their declaration, their context, and the steps that several of them share."""
