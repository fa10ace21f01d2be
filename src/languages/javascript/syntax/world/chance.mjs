export function addChance(world) {
  let [first, counter] = [0, 0];

  function scramble(number) {
    let bits = Math.imul(number ^ (number >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return (bits ^ (bits >>> 16)) >>> 0;
  }

  function random() {
    counter = (counter + 0x9e3779b9) >>> 0;
    return scramble(counter) / 2 ** 32;
  }

  world.seed = (number) => {
    first = counter = scramble(number + 1_000_003 * world.run);
  };
  world.drew = () => counter !== first;
  world.resets.push(() => {
    Math.random = random;
    world.seed(0);
  });
}
