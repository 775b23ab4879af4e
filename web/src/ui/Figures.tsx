/** A row of labelled figures, such as a unit's stats. */
export function Figures({ of }: { of: (string | number)[][] }) {
  return (
    <dl class="figures">
      {of.map(([name, figure]) => (
        <div key={name} class={figure === "0%" ? "nil" : undefined}>
          <dt>{name}</dt>
          <dd>{figure}</dd>
        </div>
      ))}
    </dl>
  );
}
