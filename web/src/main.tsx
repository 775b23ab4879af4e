import { render } from "preact";
import { GamePage } from "./game/GamePage.tsx";
import { Session } from "./game/session.ts";
import { StartPage } from "./start/StartPage.tsx";
import { Notices } from "./ui/Notices.tsx";
import { Workshop } from "./workshop/Workshop.tsx";

const game = location.pathname.match(/^\/games\/([^/]+)/)?.[1];

// A link pasted into this tab may differ from its address in the fragment alone.
addEventListener("hashchange", () => location.reload());

render(
  <>
    {game
      ? <GamePage session={new Session(game).connect()} />
      : location.pathname === "/new"
      ? <Workshop />
      : <StartPage />}
    <Notices />
  </>,
  document.getElementById("app")!,
);
