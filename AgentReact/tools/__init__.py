"""What a model may do. Each tool declares its effect."""
