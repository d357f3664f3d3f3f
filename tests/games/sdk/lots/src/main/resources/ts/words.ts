export const describe = (names: string[], lots: number[], progress: number) => `${names}: lots ${lots} at ${progress}`;
