"""What SimCord's preview needs to be of use on a phone. It has no hooks for this, so its own parts are wrapped."""

from datetime import UTC, datetime
from typing import Any

import simcord
from aiohttp import web

_ADDED = {
    # A command's description would otherwise push Send off the screen.
    "/preview.css": ".channel-composer { grid-template-columns: minmax(0, 1fr); }",
    "/app.js": """
    {
        const list = document.getElementById("channel-message-list");
        const show = message => message?.scrollIntoView({block: "start"});
        let newest = 0n;

        // An answer comes into view, once the page has finished its own scrolling.
        setInterval(() => {
            const last = list.lastElementChild;
            if (window.simcordPreview?.ready && last && BigInt(last.dataset.messageId) > newest) {
                newest = BigInt(last.dataset.messageId);
                show(last);
            }
        }, 50);

        // A link to a message goes to it here, and not out to Discord.
        list.addEventListener("click", event => {
            const link = event.target.closest('a[href^="https://discord.com/channels/"]');
            if (link) {
                event.preventDefault();
                show(list.querySelector(`article[data-message-id="${link.href.split("/").pop()}"]`));
            }
        });
    }
    """,
}


def mend(preview: simcord.Preview) -> simcord.Preview:
    serve = preview._server._static
    publish = preview._publish

    async def serve_with_additions(request: web.Request) -> web.Response:
        response: web.Response = await serve(request)
        if request.path in _ADDED:
            response.text = f"{response.text}\n{_ADDED[request.path]}"
        return response

    def publish_on_time(*args: Any, **kwargs: Any) -> None:
        preview.capture_time = max(preview.env.now(), datetime.now(UTC))  # Countdowns are drawn from this.
        publish(*args, **kwargs)

    preview._server._static = serve_with_additions  # type: ignore[method-assign]
    preview._publish = publish_on_time  # type: ignore[method-assign]
    return preview
