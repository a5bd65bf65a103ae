import type { Scenario } from "../../source/sdk/scenario.ts";

export const firstChange: Scenario = {
  id: "first-change",
  position: 1000,
  title: "Your first change in a team's repository",
  lesson: () => import("./lesson?folder"),
};
