from wansleuth.facts.interfaces import InterfaceList
from wansleuth.investigation.surveyor import Surveyor
from wansleuth.toolkit.arguments import Site
from wansleuth.toolkit.context import ToolContext
from wansleuth.toolkit.scope import site_in_question
from wansleuth.toolkit.tool import tool


@tool("Tracer")
async def list_interfaces(context: ToolContext, site: Site | None = None, name: str | None = None) -> InterfaceList:
    """A site's ports and SIG tunnels: state, subnet, speed, recent errors and flaps. name: a port, or sig."""
    return await context.services.shared(Surveyor).interfaces(await site_in_question(context, site), name)
