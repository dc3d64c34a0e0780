import * as pb from "../../gen/yarn.js";
import { RemoteException } from "../error.js";
import { type CallOptions, method } from "../rpc/client.js";
import { encodeResource, type Resource, reservationId, reservationName, UNREAD } from "./records.js";
import type { ResourceManager } from "./resource-manager.js";

const getNewReservation = method("getNewReservation", pb.GetNewReservationRequest, pb.GetNewReservationResponse);
const submitReservation = method("submitReservation", pb.ReservationSubmissionRequest, UNREAD);
const updateReservation = method("updateReservation", pb.ReservationUpdateRequest, UNREAD);
const deleteReservation = method("deleteReservation", pb.ReservationDeleteRequest, UNREAD);
const listReservations = method("listReservations", pb.ReservationListRequest, pb.ReservationListResponse);

/** So many containers at once, for so long, between two times. */
export interface Definition {
  readonly name: string;
  readonly size: Resource;
  readonly containers: number;
  readonly durationMs: number;
  readonly arrival: number;
  readonly deadline: number;
}

function encode({ name, size, containers, durationMs, arrival, deadline }: Definition) {
  const gang = {
    capability: encodeResource(size),
    numContainers: containers,
    concurrency: containers,
    duration: durationMs,
  };
  // The server would take a reservation without the interpreter, and then fail to list any for its REST API.
  const reservationRequests = { reservationResources: [gang], interpreter: pb.ReservationRequestInterpreter.R_ALL };
  return { reservationName: name, arrival, deadline, reservationRequests };
}

/** One reservation, which need not exist yet. */
export class Reservation {
  static async create(manager: ResourceManager, queue: string, options?: CallOptions): Promise<Reservation> {
    const reply = await manager.rpc.call(getNewReservation, {}, options);
    return new Reservation(manager, queue, reservationName(reply.reservationId));
  }

  readonly #id: pb.ReservationId.$Properties;

  constructor(
    private readonly manager: ResourceManager,
    /** The full path of a reservable queue. */
    readonly queue: string,
    readonly id: string,
  ) {
    this.#id = reservationId(id);
  }

  async submit(definition: Definition): Promise<void> {
    const request = { queue: this.queue, reservationId: this.#id, reservationDefinition: encode(definition) };
    await this.manager.rpc.call(submitReservation, request);
  }

  /** False if YARN refuses, which leaves the reservation as it was. */
  update(definition: Definition): Promise<boolean> {
    const request = { reservationId: this.#id, reservationDefinition: encode(definition) };
    return this.manager.rpc.call(updateReservation, request).then(
      () => true,
      (error) => (error instanceof RemoteException ? false : Promise.reject(error)),
    );
  }

  /** When it holds room. Undefined if the queue has no such reservation, or no longer. */
  async period(options?: CallOptions): Promise<{ start: number; end: number } | undefined> {
    const request = {
      queue: this.queue,
      reservationId: this.id,
      startTime: -1,
      endTime: -1,
      includeResourceAllocations: true,
    };
    const { reservations } = await this.manager.rpc.call(listReservations, request, options);
    const steps = reservations[0]?.allocationRequests?.filter(({ resource }) => Number(resource?.memory) > 0) ?? [];
    if (steps.length === 0) return undefined;
    const [starts, ends] = [
      steps.map(({ startTime }) => Number(startTime)),
      steps.map(({ endTime }) => Number(endTime)),
    ];
    return { start: Math.min(...starts), end: Math.max(...ends) };
  }

  /** One that does not exist is no error. */
  async delete(): Promise<void> {
    await this.manager.rpc.call(deleteReservation, { reservationId: this.#id }).catch(async (error) => {
      // Every refusal has the same class. A queue that cannot be listed has taken no reservation either.
      const isGone = error instanceof RemoteException && !(await this.period().catch(() => undefined));
      if (!isGone) throw error;
    });
  }
}
