"""What every command shares: options, messages, text, the terminal, files and charts."""
