import type { Schemas } from "../../api/types.ts";

export function LocalOnly({ listening_on_network, network_origins }: Schemas["LocalOnly"]) {
  const origin = network_origins[0] ?? `http://THIS-COMPUTER:${location.port}`;
  const port = location.port === "8000" ? "" : ` --port ${location.port}`;
  return (
    <details class="callout">
      <summary>
        <b>These links work only on this computer.</b> How to let friends in
      </summary>
      <div class="stack">
        <p>
          For friends on your own network, stop the server and start it like this. The game is kept,
          and the links here change to match.
        </p>
        <pre>warcouncil serve --host 0.0.0.0{port} --public-url {origin}</pre>
        {listening_on_network && (
          <p>
            Or, as the server already listens there, put <code>{origin}</code> in place of{" "}
            <code>{location.origin}</code> in each link.
          </p>
        )}
        <p>
          For friends elsewhere, run a tunnel such as{" "}
          <code>cloudflared tunnel --url {location.origin}</code>, and give the address that it
          prints as <code>--public-url</code>. With make, flags go in{" "}
          <code>make run ARGS="…"</code>.
        </p>
        <p>
          In a container, set <code>WARCOUNCIL_PUBLIC_URL</code>{" "}
          to the address that friends use, and publish the port to them.
        </p>
      </div>
    </details>
  );
}
