import json

from tests.serving.clients import example, with_mcp


def test_the_manuals_server_offers_four_tools_and_shows_the_screen(tmp_path):
    async def use(client):
        tools = (await client.list_tools()).tools
        assert [tool.name for tool in tools] == ["get_goal", "observe", "act", "finish"]
        assert (await client.call_tool("act", {"action_type": "wait"})).is_error
        await client.call_tool("get_goal")
        elements, picture = (await client.call_tool("observe")).content
        assert "1080x2400" in elements.text and picture.mime_type == "image/jpeg"
        missed = await client.call_tool("act", {"action_type": "click", "index": 999})
        assert "It failed" in missed.content[0].text
        assert "over" in (await client.call_tool("finish")).content[0].text

    with_mcp(tmp_path, json.loads(example("MCP"))["mcpServers"]["phone"]["args"], use)
