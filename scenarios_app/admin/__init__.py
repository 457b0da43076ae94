from scenarios_app.admin import access, documents, parts

__all__ = ["access", "documents", "parts"]
