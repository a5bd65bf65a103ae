import { Box, useWindowSize } from "ink";
import type { ReactElement, ReactNode } from "react";
import { type Line, lineWidth, pad, styled } from "../../base/text/style.ts";
import type { Page } from "../dialog.ts";
import { Rows } from "./rows.tsx";

/** A key and what it does. */
export type Hint = readonly [key: string, action: string];

export interface Space {
  readonly width: number;
  readonly height: number;
  readonly roomy: boolean;
}

/** The space between the header and the key hints. The frame stays a row short, or the terminal would scroll. */
export function useSpace(): Space {
  const { columns, rows } = useWindowSize();
  const roomy = rows >= 28;
  return { width: Math.max(20, columns - 2), height: Math.max(4, rows - 4 - (roomy ? 2 : 0)), roomy };
}

type Heading = Pick<Page, "breadcrumbs" | "progress" | "canSkip" | "tagline">;

function header({ breadcrumbs, progress, canSkip, tagline }: Heading, width: number): Line {
  const trail = [
    styled("tf-wizard", "brand"),
    ...(tagline ? [styled(` ${tagline}`)] : []),
    ...breadcrumbs.flatMap((name) => [styled(" › ", "muted"), styled(name)]),
  ];
  if (!progress) return trail;
  const { step, total } = progress;
  // Its width does not depend on the step, so the dots do not come and go.
  const words = styled(` ${step} of ${total}`.padStart(String(total).length * 2 + 5), "muted");
  const dots = [styled("●".repeat(step), "accent"), styled("○".repeat(Math.max(0, total - step)), "muted")];
  const skip = canSkip ? [styled("ctrl+r", "accent"), styled(" defaults for the rest  ", "muted")] : [];
  const right = [
    [...skip, ...dots, words],
    [...skip, words],
    [...dots, words],
  ].find((one) => lineWidth([...trail, ...one]) < width - 1) ?? [words];
  return [...pad(trail, width - lineWidth(right)), ...right];
}

/** As many hints as fit, so the ones that matter most come first. */
function footer(hints: readonly Hint[], width: number): Line {
  let line: Line = [];
  for (const [key, action] of hints) {
    const longer = [...line, styled(line.length > 0 ? "  " : ""), styled(key, "accent"), styled(` ${action}`, "muted")];
    if (lineWidth(longer) <= width) line = longer;
  }
  return line;
}

interface Props {
  readonly page: Heading;
  readonly space: Space;
  readonly hints: readonly Hint[];
  readonly children: ReactNode;
}

export function Frame({ page, space: { width, height, roomy }, hints, children }: Props): ReactElement {
  const rule = [styled("─".repeat(width), "muted")];
  return (
    <Box flexDirection="column" paddingLeft={1} width={width + 1}>
      <Rows width={width} lines={[header(page, width), rule, ...(roomy ? [[]] : [])]} />
      <Box height={height} flexShrink={0}>
        {children}
      </Box>
      <Rows width={width} lines={[...(roomy ? [rule] : []), footer(hints, width)]} />
    </Box>
  );
}
