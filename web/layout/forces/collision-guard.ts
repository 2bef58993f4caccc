import type { Body } from "./body.ts";
import { type Contacts, type DiscContact, discGap, type StemContact, stemGap } from "./contacts.ts";

type Contact = DiscContact | StemContact;

/**
 * Returns a function that cancels the step of every body that is about to collide. A stopped body may now be
 * in the way of another, so its contacts are checked again, until nothing more has to stop.
 */
export function collisionGuard({ discs, stems }: Contacts, bodies: Body[]): () => void {
  let byBody: Contact[][] | undefined;
  return () => {
    const stopped: Body[] = [];
    function check(contact: Contact): void {
      if (("disc" in contact ? stemGap(contact) : discGap(contact)) >= 0) return;
      for (const body of bodiesIn(contact)) {
        if (body.vx !== 0 || body.vy !== 0) stopped.push(body);
        body.vx = body.vy = 0;
      }
    }
    discs.forEach(check);
    stems.forEach(check);
    // `check` adds to the list while this loop runs over it.
    for (const { index } of stopped) {
      byBody ??= listByBody([...discs, ...stems], bodies);
      byBody[index]?.forEach(check);
    }
  };
}

function bodiesIn(contact: Contact): Body[] {
  return "disc" in contact ? [contact.from, contact.to, contact.disc] : [contact.a, contact.b];
}

function listByBody(contacts: Contact[], bodies: Body[]): Contact[][] {
  const lists = bodies.map((): Contact[] => []);
  for (const contact of contacts) {
    for (const { index } of bodiesIn(contact)) lists[index]?.push(contact);
  }
  return lists;
}
