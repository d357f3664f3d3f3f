import { describe } from "./words.js";

export { describe };
