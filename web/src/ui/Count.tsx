/** A badge with a count. `of` tells screen readers what is counted. */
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
