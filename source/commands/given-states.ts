import { readStates, type State } from "../repository/state.ts";
import { takeKeysFromTerminal } from "../ui/open.ts";

/** The values of `--state`. */
export function givenStates({
  state = [],
  yes,
}: {
  readonly state?: readonly string[];
  readonly yes?: boolean;
}): State[] {
  const states = state.flatMap(readStates);
  if (!yes && state.some((given) => /(^|=)-$/.test(given))) takeKeysFromTerminal();
  return states;
}
