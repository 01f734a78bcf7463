// Start `wordzoo serve`, and then run: node examples/ask_server.mjs [ADDRESS]
const address = process.argv[2] ?? "http://127.0.0.1:8701";
const token = process.env.WORDZOO_TOKEN;

async function ask(call, request) {
  const response = await fetch(`${address}/v1/${call}`, {
    method: "POST",
    headers: { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) },
    body: JSON.stringify(request),
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

const position = { game: "unscrabbled", view: { grid: ["TRAE", "OEIN", "DUES", "KLMO"] } };

for (const move of ["RAIN b1 c1 c2 d2", "RAIM b1 c1 c2 c4"]) {
  const { legal, points, reason } = await ask("check", { ...position, move });
  console.log(legal ? `${move} scores ${points}.` : `${move} is illegal: ${reason}`);
}

const { count, moves } = await ask("legal", { ...position, top: 1 });
console.log(`Of ${count} legal moves, ${moves[0].move} scores the most.`);

const { move } = await ask("move", { ...position, policy: "casual", seed: 7 });
console.log(`The bot plays ${move}.`);

const { candidates } = await ask("explain", { ...position, policy: "trained", top: 3 });
for (const { move, value, unit } of candidates) console.log(`A hint: ${move} (${unit}: ${value?.toFixed(2)})`);
