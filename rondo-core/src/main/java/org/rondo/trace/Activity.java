package org.rondo.trace;

/** What a rank can do in Rondo, apart from the collectives. */
public enum Activity {
    RUN("run"),
    END_OF_RUN("end of run"),
    SEND("send"),
    SEND_SYNCHRONOUS("sendSynchronous"),
    SEND_OBJECT("sendObject"),
    RECEIVE("receive"),
    RECEIVE_OBJECT("receiveObject"),
    SEND_RECEIVE("sendReceive"),
    START_SEND("startSend"),
    START_SEND_SYNCHRONOUS("startSendSynchronous"),
    START_SEND_OBJECT("startSendObject"),
    START_RECEIVE("startReceive"),
    START_RECEIVE_OBJECT("startReceiveObject"),
    PROBE("probe"),
    TRY_PROBE("tryProbe"),
    CLAIM("claim"),
    TRY_CLAIM("tryClaim"),
    AWAIT("await"),
    SUBTEAM("subteam"),
    AWAIT_ANY("awaitAny"),
    TEST("test"),
    TEST_ANY("testAny"),
    PUT("put"),
    GET("get"),
    START_PUT("startPut"),
    START_GET("startGet"),
    ACCUMULATE("accumulate"),
    FETCH_AND_ADD("fetchAndAdd"),
    COMPARE_AND_EXCHANGE("compareAndExchange"),
    SIGNAL("signal"),
    AWAIT_SIGNAL("awaitSignal"),
    LOCK("lock"),
    LOCK_SHARED("lockShared"),
    UNLOCK("unlock");

    private final String label;

    Activity(String label) {
        this.label = label;
    }

    public String label() {
        return label;
    }

    /** Whether programs call it in a tight loop until it succeeds. */
    boolean isPoll() {
        return this == TEST || this == TEST_ANY || this == TRY_PROBE || this == TRY_CLAIM;
    }
}
