package dev.rubidium.simulation;

import dev.rubidium.AlreadyExistsException;
import dev.rubidium.NotFoundException;
import dev.rubidium.OutcomeUnknownException;
import dev.rubidium.StoreException;
import dev.rubidium.application.context.StaleReadException;

/** Makes the calls of users and jobs, and tells the promises what each asks for and whether it returned. */
final class Calls {
    private final World world;
    private Promises.Call current;

    Calls(World world) {
        this.world = world;
    }

    /** The command whose transactions these are, or null if they are a duty's. */
    Promises.Call current() {
        return current;
    }

    /** Lets the cluster go on in the middle of a command. */
    void meanwhile(Runnable others) {
        Promises.Call waiting = current;
        current = null;
        others.run();
        current = waiting;
    }

    /** Gives a command, and says whether it returned. */
    boolean give(SimulatedNode node, Command command, Runnable action) {
        world.trace(node + " is asked: " + command);
        Promises.Call call = world.promises().began(command);
        current = call;
        try {
            action.run();
            world.promises().returned(call, node);
            return true;
        } catch (StoreException
                | OutcomeUnknownException
                | NotFoundException
                | AlreadyExistsException
                | StaleReadException expected) {
            world.trace(expected);
            return false;
        } catch (RuntimeException unexpected) {
            world.promises().fail(command + " threw", unexpected);
            return false;
        } finally {
            current = null;
        }
    }
}
