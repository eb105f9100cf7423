"""The views. Each reads a request, calls the API, and renders a template or says what changed."""
