/** The server's drafts of the cycle's reports, and the GM's saved and unsaved rewrites. */

import { computed, effect, signal } from "@preact/signals";
import { retrying, unlessCancelled } from "../../../api/client.ts";
import type { Schemas } from "../../../api/types.ts";
import { listed } from "../../../ui/words.ts";
import type { CampaignStore } from "../state/store.ts";

const REPORT = "/cycles/{cycle}/reports/{audience}";

type Words = Schemas["EditedReport"];

export class ReportEdits {
  /** The server's drafts, by audience. */
  readonly fetched = signal<Record<string, Schemas["Draft"]>>({});

  constructor(readonly store: CampaignStore) {}

  get areOpen() {
    const { session, campaign } = this.store;
    return session.runsGame && campaign.phase === "resolution" && !campaign.ended;
  }

  get #audiences() {
    return ["public", ...Object.keys(this.store.view.factions).map((id) => `faction:${id}`)];
  }

  /** Fetches the drafts while they are shown or have rewrites. Returns a stop function. */
  watch(): () => void {
    const isEdited = (audience: string) => this.words(audience);
    const wanted = computed(() =>
      this.areOpen && (this.store.tab.value === "reports" || this.#audiences.some(isEdited))
    );
    return effect(() => {
      const { session: { api, game }, campaign: { cycle } } = this.store;
      if (!wanted.value) {
        this.fetched.value = {};
        return;
      }

      const params = { path: { game, cycle } };
      // A refusal means that the phase is over, which the next update will show. Ignore it.
      const reports = retrying(() =>
        api.GET("/api/games/{game}/cycles/{cycle}/reports", { params })
      );
      return unlessCancelled(
        reports.catch(() => {}),
        (found) => found && (this.fetched.value = found),
      );
    });
  }

  /** The GM's unsaved rewrite of an audience's report. */
  typed(audience: string) {
    const { session, campaign } = this.store;
    return session.stored<Words | undefined>(`report ${campaign.cycle} ${audience}`, undefined);
  }

  /** The GM's rewrite of an audience's report, saved or not, if there is one. */
  words(audience: string): Words | undefined {
    return this.typed(audience).value ?? this.store.campaign.reports[audience];
  }

  isOutdated(audience: string): boolean {
    const [words, draft] = [this.words(audience), this.fetched.value[audience]];
    return Boolean(words && draft && words.draft_hash !== draft.draft_hash);
  }

  /** The names of the audiences whose report was rewritten before its draft changed. */
  get outdatedFor(): string {
    const outdated = this.#audiences.filter((audience) => this.isOutdated(audience));
    return listed(outdated.map((audience) => this.store.audienceName(audience)));
  }

  /** A warning about outdated rewrites, for the buttons that publish the reports. */
  get warning(): string | false {
    return Boolean(this.outdatedFor) &&
      `The cycle has turned out otherwise since you edited the report for ${this.outdatedFor}. ` +
        "Your words may no longer be true.";
  }

  save(audience: string) {
    const { session } = this.store;
    const typed = this.typed(audience);
    const waiting = session.lastSent(`PUT ${REPORT}`, { audience })?.body;
    if (!typed.value || JSON.stringify(waiting) === JSON.stringify(typed.value)) return;
    session.send(`PUT ${REPORT}`, { ...this.#command(audience), body: typed.value });
  }

  saveAll() {
    if (this.areOpen) this.#audiences.forEach((audience) => this.save(audience));
  }

  reset(audience: string) {
    this.store.session.send(`DELETE ${REPORT}`, this.#command(audience));
  }

  #command(audience: string) {
    const what = `The report for ${this.store.audienceName(audience)}`;
    return { what, path: { audience }, resets: [this.typed(audience)] };
  }
}
