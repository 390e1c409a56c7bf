import type { Kit, Placement } from 'basewright';

/** Wood and stone pieces on a 2 m module, with storeys of 2.5 m. */
declare const timber: Kit;
export default timber;

/** A two-storey cottage for level ground at height 0, in an order that `place` accepts. */
export declare const cottage: Placement[];
