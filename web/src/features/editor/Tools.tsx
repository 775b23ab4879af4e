import { Button } from "../../ui/Button.tsx";

interface Props<Tool extends string> {
  /** Each tool's name and help text. */
  tools: Record<Tool, [string, string]>;
  held: Tool;
  onPick(tool: Tool): void;
}

export function Tools<Tool extends string>({ tools, held, onPick }: Props<Tool>) {
  return (
    <>
      <div class="actions" role="group" aria-label="Tool">
        {(Object.keys(tools) as Tool[]).map((tool) => (
          <Button
            key={tool}
            pressed={tool === held}
            onPress={() => onPick(tool)}
          >
            {tools[tool][0]}
          </Button>
        ))}
      </div>
      <p class="muted">{tools[held][1]}</p>
    </>
  );
}
