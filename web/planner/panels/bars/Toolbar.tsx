import { Fragment, type VNode } from 'preact';
import { nameOf } from '../../state/items.js';
import { IconButton } from '../controls/controls.js';
import { Strip } from '../controls/Strip.js';
import { Thumbnail } from '../controls/Thumbnail.js';
import { useWorkbench } from '../workbench.js';
import { TOOL_GROUPS } from './tools.js';

export function Toolbar(): VNode {
  const { toolbox } = useWorkbench();
  return (
    <Strip label="Tools" look="tools">
      {TOOL_GROUPS.map((tools, group) => (
        <Fragment key={tools[0]?.name}>
          {group > 0 && <hr />}
          {tools.map(({ name, label, icon, key }) => (
            <IconButton
              key={name}
              icon={icon}
              label={label}
              keys={key}
              pressed={toolbox.active.value.name === name}
              onClick={() => toolbox.use(name)}
            />
          ))}
        </Fragment>
      ))}
    </Strip>
  );
}

export function Hotbar(): VNode {
  const { toolbox } = useWorkbench();
  const { hand } = toolbox;
  return (
    <Strip label="Hotbar" look="hotbar">
      {hand.hotbar.value.map((family, slot) => {
        const item = hand.itemOf(family);
        const name = item ? nameOf(item) : 'Empty';
        const held = toolbox.active.value.name === 'build' && hand.held.value === family;
        return (
          <button
            key={slot}
            type="button"
            class="tile"
            aria-label={name}
            data-tip={name}
            aria-pressed={held}
            disabled={!item}
            onClick={() => toolbox.build(family)}
          >
            <Thumbnail item={item} />
            <small>{slot + 1}</small>
          </button>
        );
      })}
    </Strip>
  );
}
