"""Gathers a store's answers, learns from them, and chooses what to ask next. It writes nothing."""
