"""The LangGraph supervisor, the Tracer and the Reviewer."""
