from scenarios_app.admin import access, documents

__all__ = ["access", "documents"]
