import type { Body } from "./body.ts";
import { type Contacts, type DiscContact, roomBeside, roomBetween, type StemContact } from "./contacts.ts";

type Contact = DiscContact | StemContact;

/** Gives a function that stops the bodies about to collide, then those that would run into them, and so on. */
export function halter({ discs, stems }: Contacts, bodies: Body[]): () => void {
  let byBody: Contact[][] | undefined;
  return () => {
    const halted: Body[] = [];
    function check(contact: Contact): void {
      if (("disc" in contact ? roomBeside(contact) : roomBetween(contact)) >= 0) return;
      for (const body of partiesTo(contact)) {
        if (body.vx !== 0 || body.vy !== 0) halted.push(body);
        body.vx = body.vy = 0;
      }
    }
    discs.forEach(check);
    stems.forEach(check);
    for (const { index } of halted) {
      byBody ??= listByBody([...discs, ...stems], bodies);
      byBody[index]?.forEach(check);
    }
  };
}

function partiesTo(contact: Contact): Body[] {
  return "disc" in contact ? [contact.from, contact.to, contact.disc] : [contact.a, contact.b];
}

function listByBody(contacts: Contact[], bodies: Body[]): Contact[][] {
  const lists = bodies.map((): Contact[] => []);
  for (const contact of contacts) {
    for (const { index } of partiesTo(contact)) lists[index]?.push(contact);
  }
  return lists;
}
