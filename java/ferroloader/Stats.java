package ferroloader;

import java.time.Duration;

/**
 * What a loader has done so far, and what it holds now. Times are summed over all threads.
 *
 * @param classesFound the classes that it has defined
 * @param parentDelegationTime the time spent asking other loaders for classes
 * @param findClassTime the time spent finding, reading and defining; a supertype's counts twice,
 *     since it is loaded while its subtype is defined
 * @param misses the searches for a class that its own class path lacks
 * @param bytesRead the bytes of classes and resources that it has delivered
 * @param jarsOpen the jars that searches have reached; none once it is closed
 * @param indexBytes the native memory of its table and of its jars' indexes, which loaders share
 */
public record Stats(
    long classesFound,
    Duration parentDelegationTime,
    Duration findClassTime,
    long misses,
    long bytesRead,
    long jarsOpen,
    long indexBytes) {}
