"""The SD-WAN Manager's REST API. Wire JSON becomes types here and nowhere else."""
