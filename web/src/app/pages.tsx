/** The pages of a game, other than the map and the battles. A new page is one entry here. */

import type { ComponentType } from "preact";
import { ClockPage } from "../features/clock/ClockPage.tsx";
import { ForecastPage } from "../features/forecast/ForecastPage.tsx";
import { HistoryPage } from "../features/history/HistoryPage.tsx";
import { RulesPage } from "../features/rules/RulesPage.tsx";
import { PlayersPage } from "../features/seats/PlayersPage.tsx";
import { WebhooksPage } from "../features/webhooks/WebhooksPage.tsx";
import { playPagesOf } from "../session/playPages.ts";
import type { Session } from "../session/session.ts";

interface Page {
  title: string;
  Content: ComponentType<{ session: Session }>;
  isShown(session: Session): unknown;
  /** For a GM it is in the top bar's Manage menu, which leaves the bar to the pages of play. */
  inManageMenu?: boolean;
}

const forAdmin = (session: Session) => session.administers;
const forGm = (session: Session) => session.runsGame;

/** By the `page` in the address, in the order of the top bar. */
export const PAGES: Record<string, Page> = {
  players: { title: "Players", Content: PlayersPage, isShown: forAdmin, inManageMenu: true },
  rules: {
    title: "Rules",
    Content: RulesPage,
    isShown: ({ isGm, view }) => isGm || view.campaign,
    inManageMenu: true,
  },
  clock: { title: "Clock", Content: ClockPage, isShown: forGm, inManageMenu: true },
  webhooks: { title: "Notices", Content: WebhooksPage, isShown: forAdmin, inManageMenu: true },
  forecast: {
    title: "Forecast",
    Content: ForecastPage,
    isShown: ({ administers, openBattles }) => administers && openBattles.length,
  },
  history: { title: "History", Content: HistoryPage, isShown: () => true },
};

/** The titles of all the pages that a seat has now, by id. */
export function pagesOf(session: Session): Map<string, string> {
  const shown = Object.entries(PAGES).filter(([, page]) => page.isShown(session));
  return new Map([
    ...playPagesOf(session),
    ...shown.map(([id, { title }]) => [id, title] as const),
  ]);
}
