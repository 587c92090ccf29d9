"""The names under which results list players that are not `Agent` classes."""

ADB_COMMAND = "adb_command"
HTTP_CLIENT = "http_client"
MCP_CLIENT = "mcp_client"
REPLAY = "replay"
OUTSIDE_AGENTS = (ADB_COMMAND, HTTP_CLIENT, MCP_CLIENT, REPLAY)
