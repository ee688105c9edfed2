package dev.rubidium.benchmarks.neighbours;

import dev.rubidium.benchmarks.jvm.Parent;

/** A node's JVM. It warms up, waits for the word, watches one neighbour, and exits without draining anything. */
public final class NodeMain {
    private NodeMain() {}

    public static void main(String[] arguments) {
        Parent.serve(parent -> {
            Stage stage = new Stage(parent.receive(Stage.Orders.class));
            stage.warmUp();
            parent.reply("ready");
            parent.receive(String.class);
            parent.reply(stage.watch());
        });
    }
}
