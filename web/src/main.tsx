import { render } from "preact";
import { GamePage } from "./app/GamePage.tsx";
import { EditorPage } from "./features/editor/EditorPage.tsx";
import { HomePage } from "./features/home/HomePage.tsx";
import { Session } from "./session/session.ts";
import { keepFocusWithin } from "./ui/focus.ts";
import { Toast } from "./ui/Toast.tsx";

const root = document.getElementById("app")!;
const game = location.pathname.match(/^\/games\/([^/]+)/)?.[1];

// A pasted link may differ only in its fragment (the token), which loads no page by itself.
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
