import { render } from "preact";
import { GamePage } from "./app/GamePage.tsx";
import { EditorPage } from "./features/editor/EditorPage.tsx";
import { HomePage } from "./features/home/HomePage.tsx";
import { Session } from "./session/session.ts";
import { keepFocusWithin } from "./ui/focus.ts";
import { Toast } from "./ui/Toast.tsx";

const root = document.getElementById("app")!;
const game = location.pathname.match(/^\/games\/([^/]+)/)?.[1];

// A link pasted into this tab may differ from its address in the fragment alone.
addEventListener("hashchange", () => location.reload());

keepFocusWithin(root);
render(
  <>
    {game
      ? <GamePage session={new Session(game).connect()} />
      : /^\/(new$|drafts\/)/.test(location.pathname)
      ? <EditorPage />
      : <HomePage />}
    <Toast />
  </>,
  root,
);
