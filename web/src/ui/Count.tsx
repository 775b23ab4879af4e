/** A red mark on a button, for how much waits behind it. `of` says what, to a screen reader. */
export function Count({ number, of }: { number: number; of: string }) {
  return number === 0 ? null : (
    <>
      {" "}
      <b class="count">
        {number}
        <span class="spoken">{` ${of}`}</span>
      </b>
    </>
  );
}
