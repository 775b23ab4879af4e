// `node server.js [FOLDER]`: boardgame.io with its default settings, on a free loopback port.
// With a folder it uses its FlatFile store, and otherwise it keeps everything in memory.

const { FlatFile, Server } = require("boardgame.io/server");

// A toy: it checks no rule, tells no story and hides nothing.
function command({ G, events, random }, { type, unit, target, to, facing }, nextPlayer) {
  if (type === "move") G.units[unit].at = to;
  if (type === "face") G.units[unit].facing = facing;
  if (type === "engage") G.units[unit].engaged = [target];
  if (type === "attack") G.units[target].hp -= random.Die(8);
  if (type === "end_turn") events.endTurn({ next: nextPlayer });
}

const battle = { name: "battle", setup: (_, units) => ({ units }), moves: { command } };
const [dir] = process.argv.slice(2);

Server({ games: [battle], origins: [], db: dir && new FlatFile({ dir }) })
  .run({ port: { host: "127.0.0.1", port: 0 } })
  .then(({ appServer }) => console.log(`http://127.0.0.1:${appServer.address().port}`));
