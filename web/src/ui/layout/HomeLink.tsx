export function HomeLink() {
  return (
    <a class="crest" href="/" aria-label="War Council: your games">
      <img src="/static/icon.svg" alt="" />
    </a>
  );
}
