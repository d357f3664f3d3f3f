// What the starters in JavaScript use of Node.js and of the arena.
declare function readline(): string;
declare const process: { stdin: unknown };
declare module "node:readline";
// `arena new` puts this file beside each bot.
declare module "*/arena.js" {
  export function runBot(game: string, play: (start: any, frame: any) => object): void;
}
